import type { MarkdownInstance } from "astro";
import { TOPICS } from "../core/diagnostics/diagnostic.ts";
import { ALL_RULES } from "../core/rules/index.ts";
import { readRuleExample } from "./rule-examples.ts";

type Explanation = MarkdownInstance<{ title?: string; description?: string }>;

const explanations = import.meta.glob<Explanation>("/content/rules/*/rule.md", { eager: true });

export const RULES_INDEX = {
  title: "Validator rules",
  path: "/rules/",
  description: "What each finding means, and how to fix it.",
};

/** Every rule with its explanation and examples, by topic and then in the order of its group's index. */
export function listRules() {
  const rules = ALL_RULES.map(({ id, severity, sourceLabel, topic }) => {
    const explanation = explanations[`/content/rules/${id}/rule.md`];
    const { title, description } = explanation?.frontmatter ?? {};
    if (!explanation || !title || !description) {
      throw new Error(`content/rules/${id}/rule.md must exist, with a title and a description`);
    }
    const examples = { failing: readRuleExample(id, "failing"), passing: readRuleExample(id, "passing") };
    return { ...examples, id, severity, sourceLabel, topic, title, description, explanation, path: `/rules/${id}/` };
  });
  return rules.sort((a, b) => TOPICS.indexOf(a.topic) - TOPICS.indexOf(b.topic));
}
