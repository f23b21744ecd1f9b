// Infers a tool's side effects from the English words of its name and description. Ambiguous wording has no result.

const toWordSet = (words: string) => new Set(words.split(" "));

const CONSEQUENTIAL_VERBS = toWordSet("buy cancel delete destroy donate erase pay publish send withdraw");
const WRITE_VERBS = toWordSet("add create edit remove save set submit subscribe unsubscribe update");
/** Consequential verbs that can also be nouns, as in `book_details`. */
const AMBIGUOUS_VERBS = toWordSet("book charge checkout order purchase refund reserve transfer");
/** A transaction verb with a transaction noun is consequential, as in `place_order`. */
const TRANSACTION_VERBS = toWordSet("complete confirm create make place process submit");
const TRANSACTION_NOUNS = toWordSet("booking checkout order payment purchase reservation transfer");

const READ_VERBS = toWordSet(
  "browse calculate check compare count describe estimate explain fetch filter find get list look lookup preview " +
    "query quote read recommend return search show suggest track validate view",
);
const READ_NOUNS = toWordSet(
  "availability calculator details draft guide help history info instructions link options policy status summary url",
);

const splitLowercaseWords = (text: unknown) =>
  (typeof text === "string" && text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.map((word) => word.toLowerCase())) || [];
const hasVerb = (verbs: Set<string>, word = "") =>
  [word, word.replace(/s$/, ""), word.replace(/es$/, "")].some((stem) => verbs.has(stem));

/** Returns the word of `name` that implies a write, unless `description` starts with a read verb. */
export function findWriteVerb(
  name: string,
  description: unknown,
  { isConsequentialOnly = false } = {},
): string | undefined {
  const [descriptionVerb, particle] = splitLowercaseWords(description);
  if (hasVerb(READ_VERBS, descriptionVerb) && particle !== "out") return undefined;
  // The verb is the first word after any namespace, or the last word, as in `cart_remove`.
  const [firstWord = "", ...otherWords] = splitLowercaseWords(name.split(".").at(-1));
  const isWriteVerb = (word: string) =>
    CONSEQUENTIAL_VERBS.has(word) || (!isConsequentialOnly && WRITE_VERBS.has(word));
  if (isWriteVerb(firstWord)) return firstWord;
  if (splitLowercaseWords(name).some((word) => READ_VERBS.has(word) || READ_NOUNS.has(word))) return undefined;
  if (AMBIGUOUS_VERBS.has(firstWord)) return firstWord;
  const lastWord = otherWords.at(-1) ?? "";
  const isTransaction = TRANSACTION_VERBS.has(firstWord) && TRANSACTION_NOUNS.has(lastWord);
  return (isWriteVerb(lastWord) && lastWord !== "update") || isTransaction ? lastWord : undefined;
}

/** Returns the first word of `name` if it and the first word of `description` are read verbs, and no word implies a write. */
export function findReadVerb(name: string, description: unknown): string | undefined {
  const [firstWord = "", ...nameWords] = splitLowercaseWords(name);
  const [descriptionVerb, ...descriptionWords] = splitLowercaseWords(description);
  const impliesWrite = (word: string) =>
    [CONSEQUENTIAL_VERBS, WRITE_VERBS, AMBIGUOUS_VERBS].some((verbs) => hasVerb(verbs, word));
  const isRead = /^(get|list|search|find|read)$/.test(firstWord) && hasVerb(READ_VERBS, descriptionVerb);
  return isRead && ![...nameWords, ...descriptionWords].some(impliesWrite) ? firstWord : undefined;
}
