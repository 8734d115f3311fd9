// Messages that the page makes itself, in the library's form.

import type { Mention, Message, Remark } from "./protocol";

export function remark(...message: Message): Remark {
  return { place: "", cell: null, message };
}

export function settingMention(name: string): Mention {
  return { kind: "setting", name, value: null };
}
