// A resource's name, as a link to its story.

import type { VNode } from 'preact';
import { selectedResource, selectPane } from '../../state/index.ts';

export function ResourceName({ name }: { name: string }): VNode {
  if (!name) return <span class="muted">unnamed</span>;
  const follow = (): void => {
    selectedResource.value = name;
    selectPane('story');
  };
  return (
    <button type="button" class="link" title="Follow this resource" onClick={follow}>
      {name}
    </button>
  );
}
