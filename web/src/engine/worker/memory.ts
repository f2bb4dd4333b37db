// A phone's browser closes a page that takes too much memory, and says nothing. So Python's heap is
// refused growth past a limit. That raises MemoryError before the memory is taken, whatever the
// question, and the page asks the player whether to go on.

const PHONE_BYTES = 400e6;
const PAGE_BYTES = 2 ** 16;

const { grow } = WebAssembly.Memory.prototype;

function growWithinLimit(this: WebAssembly.Memory, pages: number): number {
  if (this.buffer.byteLength + pages * PAGE_BYTES > PHONE_BYTES) throw new RangeError();
  return grow.call(this, pages);
}

export function limitMemory(isLimited: boolean): void {
  WebAssembly.Memory.prototype.grow = isLimited ? growWithinLimit : grow;
}
