// Writes values as people read them.

const wholeNumbers = new Intl.NumberFormat("en");

export function rounded(number) {
  if (Number.isInteger(number)) return wholeNumbers.format(number);
  const tiny = Math.abs(number) < 0.001;
  return tiny ? number.toExponential(1) : number.toFixed(Math.abs(number) < 0.1 ? 4 : 3);
}

export function percent(share) {
  if (share < 0.001) return "<0.1%";
  if (share > 0.995) return ">99%";
  return `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

export function counted(count, one, many = `${one}s`) {
  return `${rounded(count)} ${count === 1 ? one : many}`;
}

/** Returns "a, b and c", of texts or of elements. */
export function listed(items) {
  return items.flatMap((item, i) => (i === 0 ? [item] : [i === items.length - 1 ? " and " : ", ", item]));
}

export function isEmpty(value) {
  return value === undefined || value === null || value.length === 0;
}

export function readable(value) {
  if (isEmpty(value)) return "";
  if (Array.isArray(value)) return value.map(readable).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" ? rounded(value) : value;
}
