import { UNKNOWN } from "../../../page/description.ts";
import { quoteValue } from "../../../text/quote.ts";

/** Names a form control at the start of a message. */
export const formatControlLabel = (name: string | undefined): string =>
  name && name !== UNKNOWN ? `The field ${quoteValue(name)}` : "This field";
