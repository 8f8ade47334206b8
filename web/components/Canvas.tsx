// A picture's pixels, with marks on some of them. Alpha is not shown, as on a screen.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Pair, Pixels } from '../../sdk/browser.ts';
import './canvas.css';

/** A square of pixels, from its top left. */
export type Mark = [x: number, y: number, side?: number];

interface Props {
  picture: Pixels;
  label: string;
  /** Marks and clicks count in pixels that are this many times smaller than the picture's. */
  coarse?: number;
  marks?: Mark[];
  onPick?: (pixel: Pair) => void;
}

export function Canvas({ picture, label, coarse = 1, marks = [], onPick }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, height] = [picture.width * coarse, picture.height * coarse];
  useLayoutEffect(() => {
    const bytes = new Uint8ClampedArray(picture.bytes);
    for (let alpha = 3; alpha < bytes.length; alpha += 4) bytes[alpha] = 255;
    canvas.current?.getContext('2d')?.putImageData(new ImageData(bytes, picture.width), 0, 0);
  }, [picture]);

  const pick = (event: MouseEvent): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const at = (share: number, size: number): number =>
      Math.max(Math.min(Math.floor(share * size), size - 1), 0);
    onPick?.([
      at((event.clientX - box.left) / box.width, width),
      at((event.clientY - box.top) / box.height, height),
    ]);
  };
  const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  return (
    <div class={`canvas ${onPick ? 'picks' : ''} ${width <= 64 ? 'is-small' : ''}`}>
      <canvas
        ref={canvas}
        width={picture.width}
        height={picture.height}
        role="img"
        aria-label={label}
        onClick={pick}
      />
      {marks.map(([x, y, side = 1], index) => (
        <span
          key={index}
          style={{
            left: percent(x + side / 2, width),
            top: percent(y + side / 2, height),
            width: percent(side, width),
            height: percent(side, height),
          }}
        />
      ))}
    </div>
  );
}
