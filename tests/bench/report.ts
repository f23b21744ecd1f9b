export function getMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export type Sample = Record<string, number>;

export const RUN_COUNT = Number(process.env.BENCH_RUNS ?? 7);

/** Returns each subject's median for each metric. Runs are interleaved and rotated, to avoid order bias. */
export async function measureMedians<Subject>(
  subjects: Subject[],
  takeSample: (subject: Subject) => Promise<Sample>,
  runCount = RUN_COUNT,
) {
  const samples = subjects.map((): Sample[] => []);
  await takeSample(subjects[0]); // Warms the browser and the disk cache.
  for (let run = 0; run < runCount; run++) {
    for (let offset = 0; offset < subjects.length; offset++) {
      const index = (run + offset) % subjects.length;
      samples[index].push(await takeSample(subjects[index]));
    }
  }
  return samples.map(
    (subjectSamples): Sample =>
      Object.fromEntries(
        Object.keys(subjectSamples[0]).map((key) => [key, getMedian(subjectSamples.map((sample) => sample[key]))]),
      ),
  );
}

export function printTable(title: string, [head, ...rows]: (string | number)[][]): void {
  const formatCell = (value: string | number) =>
    typeof value === "string" ? value : value.toFixed(value < 100 ? 1 : 0);
  const lines = [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(formatCell).join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}

export const formatRatio = (a: number, b: number): string => `${(a / b).toFixed(2)}x`;
