export type Random = ReturnType<typeof random>;

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The sfc32 generator. Each pair of seed and stream gives its own sequence. */
export function random(seed: number, stream: number) {
  let [a, b, c, d] = [0x9e3779b9, seed | 0, stream | 0, 1];
  const next = (): number => {
    const t = (((a + b) | 0) + d) | 0;
    d = (d + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + t) | 0;
    return (t >>> 0) / 2 ** 32;
  };
  times(16, next);
  const int = (min: number, max: number): number => min + Math.floor(next() * (max - min + 1));
  const pick = <T>(list: ArrayLike<T>): T => list[int(0, list.length - 1)] as T;
  const spell = (alphabet: string, length: number): string => times(length, () => pick(alphabet)).join("");
  return {
    next,
    int,
    pick,
    chance: (probability: number): boolean => next() < probability,
    /** Log-uniform: small values are common, large ones are not rare. */
    skewed: (min: number, max: number): number => Math.floor(min * ((max + 1) / min) ** next()),
    hex: (length: number): string => spell("0123456789abcdef", length),
    token: (length: number): string => spell("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", length),
  };
}
