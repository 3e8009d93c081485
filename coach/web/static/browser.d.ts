// What the type check needs to know of the browser, beyond TypeScript's own description.

// Our selectors find HTML elements, which have `dataset`, `hidden` and `focus`.
interface ParentNode {
  querySelector<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag];
  querySelector<Found extends Element = HTMLElement>(selector: string): Found;
}

interface Element {
  closest<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag];
  closest<Found extends Element = HTMLElement>(selector: string): Found;
}

interface Dictation {
  lang: string;
  interimResults: boolean;
  onresult: (event: { results: SpeechRecognitionResultList }) => void;
  onerror: (event: { error: string }) => void;
  onend: () => void;
  start(): void;
  stop(): void;
  abort(): void;
}

interface Window {
  SpeechRecognition?: new () => Dictation;
  webkitSpeechRecognition?: new () => Dictation;
}

// The chat was opened, its transcript was drawn, or a turn began or ended.
interface DocumentEventMap {
  "coach:enter": Event;
  "coach:new": Event;
  "coach:view": Event;
  "coach:paint": Event;
  "coach:turn": Event;
  "coach:return": Event;
}
