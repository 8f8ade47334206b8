// A click on a resource, in the source or in the IR, opens its story.

import { followResources, resourceUses } from '../../../sdk/browser.ts';
import { offerPane, run, selectedResource } from '../../state/index.ts';
import type { EditorProvider, Place } from '../provider.ts';

async function resourceAt(place: Place): Promise<string | undefined> {
  const { word } = place;
  if (word === undefined) return undefined;
  if (place.in === 'ir') {
    const resources = await resourceUses(place.run, place.step);
    const here = resources.filter(({ uses }) => uses.some(({ irLine }) => irLine === place.line));
    return (here.find(({ name }) => name !== '' && word.includes(name)) ?? here[0])?.label;
  }
  // In IR that is the input, the word has a sigil.
  const name = word.replace(/^[@%]/, '');
  const { cbuffers } = place.run.trace;
  const stories = await followResources(place.run);
  return (
    stories.find((story) => story.name === name) ??
    cbuffers.find(({ members }) => members.some((member) => member.name === name))
  )?.name;
}

async function follow(place: Place): Promise<void> {
  // There is no resource in a step whose text does not parse.
  const name = await resourceAt(place).catch(() => undefined);
  if (name === undefined || place.run !== run.value) return;
  selectedResource.value = name;
  offerPane('story');
}

export default { click: (place) => void follow(place) } satisfies EditorProvider;
