import { globSync, readdirSync } from "node:fs";
import path from "node:path";
import { EXAMPLES_DIRECTORY } from "./examples.ts";

const FILTER_OPTION = /^(-g|-G|--(grep|shard|list|last-failed|only-changed|test-list))|:\d+$/;

/** Fails a full run of the example tests if an example outside untested/ was not run by any passing test. */
export default class ExamplesReporter {
  constructor({ directory = EXAMPLES_DIRECTORY } = {}) {
    this.directory = directory;
  }

  printsToStdio = () => false;

  onBegin(_config, suite) {
    this.suite = suite;
  }

  onEnd() {
    for (const note of this.getAnnotations("note", "passed")) console.log(`Note: ${note}`);
    if (!this.isFullRun()) return;

    const passedExamples = this.getAnnotations("example", "passed");
    // Outside CI, a machine may lack a web server that a recipe needs.
    const skippedExamples = process.env.CI ? new Set() : this.getAnnotations("example", "skipped");
    const uncoveredExamples = this.listExampleFiles().filter((name) => !passedExamples.has(name));
    for (const name of uncoveredExamples) {
      const reason = skippedExamples.has(name) ? "its test was skipped" : "no passing test ran this example";
      console.error(`content/examples/${name}: ${reason}`);
    }
    if (uncoveredExamples.some((name) => !skippedExamples.has(name))) return { status: "failed" };
  }

  getAnnotations(type, status) {
    const tests = this.suite.allTests().filter((test) => test.results.at(-1)?.status === status);
    const annotations = tests.flatMap((test) => test.annotations).filter((annotation) => annotation.type === type);
    return new Set(annotations.map(({ description }) => description));
  }

  isFullRun() {
    const project = this.suite.suites.find(({ title }) => title === "examples");
    if (!project || process.argv.some((argument) => FILTER_OPTION.test(argument))) return false;
    return project.suites.length >= globSync("**/*.spec.ts", { cwd: project.project().testDir }).length;
  }

  listExampleFiles() {
    return readdirSync(this.directory, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.relative(this.directory, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, "/"))
      .filter((name) => !name.startsWith("untested/"));
  }
}
