const MAX_CANDIDATES = 1000;

/** ` Did you mean 'x'?` if a known name differs by case or by one slip of the finger; otherwise nothing. */
export function didYouMean(written: string, known: Iterable<string>): string {
  let tried = 0;
  for (const candidate of known) {
    if (isNear(written.toLowerCase(), candidate.toLowerCase())) return ` Did you mean '${candidate}'?`;
    if (++tried === MAX_CANDIDATES) break;
  }
  return '';
}

function isNear(a: string, b: string): boolean {
  if (a === b) return true;
  if (Math.min(a.length, b.length) < 3) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const restsMatch = (skipA: number, skipB: number): boolean => a.slice(same + skipA) === b.slice(same + skipB);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same] && restsMatch(2, 2);
  return isSwap || restsMatch(1, 1) || restsMatch(0, 1) || restsMatch(1, 0);
}
