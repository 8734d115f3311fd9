// Builds the page's own messages, in the library's format.

import type { Mention, Message, Note } from "./protocol";

export function noteOf(...message: Message): Note {
  return { place: "", cell: null, message };
}

export function settingMention(name: string): Mention {
  return { kind: "setting", name, value: null };
}
