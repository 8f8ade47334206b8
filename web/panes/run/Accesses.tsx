// What one lane read and wrote, lit in the layout picture or the texture.

import type { VNode } from 'preact';
import type { Access, Execution, Picture, Run } from '../../../sdk/browser.ts';
import { Canvas, type Mark } from '../../components/Canvas.tsx';
import { TableHead } from '../../components/TableHead.tsx';
import { CBufferPicture } from '../cbuffers/Picture.tsx';

const mostRows = 200;

function whereIn({ action, texel, offset }: Access): string | number | null {
  if (!texel) return action === 'counter' ? '' : offset;
  const [x, y, z, level] = texel;
  return `texel ${[x, y, ...(z ? [z] : [])].join(', ')}${level ? ` of level ${level}` : ''}`;
}

interface RowProps {
  access: Access;
  selected: boolean;
  onSelect: () => void;
}

function Row({ access, selected, onSelect }: RowProps): VNode {
  const { action, resource, register, values, reach } = access;
  return (
    <tr class={selected ? 'is-selected' : ''} onClick={onSelect}>
      <td>
        <button type="button" class="link" aria-pressed={selected}>
          {action}
        </button>
      </td>
      <td>{resource}</td>
      <td class="mono">{register ?? 'groupshared'}</td>
      <td class="mono number">{whereIn(access)}</td>
      <td class="mono">
        {values.join(', ')} {reach !== 'in bounds' && <span class="chip warning">{reach}</span>}
      </td>
    </tr>
  );
}

/** A texel of a smaller level covers several of the first. */
function marksOn({ name, width, layers }: Picture, accesses: Access[]): Mark[] {
  return accesses.flatMap(({ resource, texel }): Mark[] => {
    if (resource !== name || !texel) return [];
    const [x, y, z, level] = texel;
    return [[(x << level) + (z * width) / layers, y << level, 1 << level]];
  });
}

/** The bytes of the layouts and the texels that `lit` reached, in each resource that the lane uses. */
export function Reached({
  run,
  execution,
  lit,
}: {
  run: Run;
  execution: Execution;
  lit: Access[];
}): VNode {
  const { accesses, pictures = [] } = execution;
  const { cbuffers, structuredBuffers = [] } = run.trace;
  const uses = (name: string): boolean =>
    accesses.some((one) => (one.cbuffer ?? one.resource) === name);
  const bytesOf = (name: string, stride = Infinity): { offset: number; size: number }[] =>
    lit.flatMap(({ offset, size, cbuffer, resource }) =>
      offset !== null && (cbuffer ?? resource) === name ? { offset: offset % stride, size } : [],
    );
  return (
    <div class="run-pictures">
      {pictures.map(
        (picture) =>
          uses(picture.name) && (
            <figure
              key={picture.name}
              class="run-texture is-large"
              style={{ '--layers': Math.min(picture.layers, 3) }}
              data-texture={picture.name}
            >
              <Canvas
                picture={picture}
                label={picture.name}
                marks={marksOn(picture, lit).slice(0, mostRows)}
              />
              <figcaption>{picture.name}</figcaption>
            </figure>
          ),
      )}
      {cbuffers
        .filter(({ name }) => uses(name))
        .map((cbuffer) => (
          <div key={cbuffer.name} class="run-layout">
            <h3>{cbuffer.name}</h3>
            <CBufferPicture cbuffer={cbuffer} lit={bytesOf(cbuffer.name)} />
          </div>
        ))}
      {structuredBuffers
        .filter(({ name, members }) => members.length > 1 && uses(name))
        .map((layout) => (
          <div key={layout.name} class="run-layout">
            <h3>One element of {layout.name}</h3>
            <CBufferPicture
              cbuffer={layout}
              inRows={false}
              lit={bytesOf(layout.name, layout.stride > 1 ? layout.stride : Infinity)}
            />
          </div>
        ))}
    </div>
  );
}

interface Props {
  execution: Execution;
  selected: Access[];
  onSelect: (access: Access) => void;
}

export function Accesses({
  execution: { accesses, moreAccesses },
  selected,
  onSelect,
}: Props): VNode {
  if (accesses.length === 0) return <p class="empty">It makes no access to a resource.</p>;
  const shown = accesses.slice(0, mostRows);
  return (
    <>
      <div class="run-scroll">
        <table class="table run-accesses">
          <TableHead columns={['Access', 'Resource', 'Register', ['Byte', 'number'], 'Value']} />
          <tbody>
            {shown.map((access, index) => (
              <Row
                key={index}
                access={access}
                selected={selected.includes(access)}
                onSelect={() => onSelect(access)}
              />
            ))}
          </tbody>
        </table>
      </div>
      {(moreAccesses || shown.length < accesses.length) && (
        <p class="muted">These are its first {shown.length} accesses.</p>
      )}
    </>
  );
}
