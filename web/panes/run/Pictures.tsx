// The targets and textures of the selected step, with the controls. An image can be dropped on a texture.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { encodePng, savedImage, type Picture, type Run } from '../../../sdk/browser.ts';
import { Canvas } from '../../components/Canvas.tsx';
import { download } from '../../components/download.ts';
import { useFrame } from '../../session/drawing.ts';
import { save, saved } from '../../session/run-settings.ts';
import { StepPicture } from '../../steps/Preview.tsx';
import { Controls } from './Controls.tsx';
import { Remarks } from './Remarks.tsx';

// The link keeps the image.
const longestSide = 256;

async function readImage(file: File): Promise<string> {
  const image = await createImageBitmap(file);
  const scale = Math.min(longestSide / Math.max(image.width, image.height), 1);
  const [width = 1, height = 1] = [image.width, image.height].map((side) =>
    Math.max(Math.round(side * scale), 1),
  );
  const context = new OffscreenCanvas(width, height).getContext(
    '2d',
  ) as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  const bytes = new Uint8Array(context.getImageData(0, 0, width, height).data);
  return savedImage({ width, height, bytes });
}

function Texture({ picture }: { picture: Picture }): VNode {
  const [problem, setProblem] = useState('');
  const { name, buffer, role, layers } = picture;
  const take = (file: File | undefined): void => {
    if (!file) return;
    setProblem('');
    readImage(file).then(
      (image) => save({ images: { ...saved.peek().images, [buffer]: image } }),
      () => setProblem(`${file.name} is not an image that this browser reads.`),
    );
  };
  const takes = role === 'read';
  return (
    <figure
      class="run-texture"
      style={{ '--layers': Math.min(layers, 3) }}
      data-texture={name}
      data-takes-files={takes || undefined}
      onDrop={(event) => takes && take(event.dataTransfer?.files[0])}
    >
      <Canvas picture={picture} label={name} />
      <figcaption>
        {name}{' '}
        {takes && (
          <label class="link" title="Or drop an image here">
            Replace
            <input
              class="visually-hidden"
              type="file"
              accept="image/*"
              aria-label={`Replace ${name} with an image`}
              onChange={(event) => take(event.currentTarget.files?.[0])}
            />
          </label>
        )}
        {problem && (
          <p role="alert" class="picture-problem">
            {problem}
          </p>
        )}
      </figcaption>
    </figure>
  );
}

export function Pictures({ run }: { run: Run }): VNode {
  const { drawing, state } = useFrame();
  const main = drawing?.picture;
  return (
    <>
      {drawing && state !== 'failed' && <Remarks execution={drawing} />}
      <div class="run-pictures">
        <figure class="run-main">
          <StepPicture />
          {main && (
            <figcaption>
              {main.name}{' '}
              <button
                type="button"
                class="link"
                disabled={state === 'drawing'}
                onClick={() => download(`${main.name}.png`, encodePng(main))}
              >
                Save as PNG
              </button>
            </figcaption>
          )}
        </figure>
        {drawing && <Controls run={run} drawing={drawing} />}
        {drawing?.pictures.map(
          (picture) => picture !== main && <Texture key={picture.name} picture={picture} />,
        )}
      </div>
    </>
  );
}
