// What the program exports. `scripts/web` generates the module itself.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function openWindow(): void;
export function wake(): void;
export function answerCall(call: number, bytes?: Uint8Array): void;

export class JobRunner {
  answer(name: string, request: Uint8Array): Uint8Array<ArrayBuffer>;
}
