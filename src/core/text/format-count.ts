/** Small numbers skip the formatter, whose first use loads locale data for tens of milliseconds. */
export const formatCount = (count: number, noun: string): string =>
  `${count < 1000 ? count : count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
