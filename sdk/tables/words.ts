// A table's row in words, for the page, the command line and comparisons alike.

import type { ResourceType } from '../../schema/bindings.ts';

/** Such as `Texture2D<f32>, coherent`. */
export function describeKind(resource: ResourceType): string {
  return [
    resource.format ? `${resource.kind}<${resource.format}>` : resource.kind,
    resource.counter && 'counter',
    resource.rasterizerOrdered && 'ordered',
    resource.globallyCoherent && 'coherent',
    resource.comparison && 'comparison',
  ]
    .filter(Boolean)
    .join(', ');
}
