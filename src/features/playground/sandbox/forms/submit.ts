// Calls a form's tool as Chromium does, since the browser rejects every call in a sandboxed frame.
import { defineProperties } from "../shims.ts";
import { describeToolForm, observeForms } from "./definition.ts";
import { createFormError, fillForm } from "./fill.ts";
import { listControls } from "./parameters.ts";

interface PendingCall {
  submitEvent?: SubmitEvent;
  /** The argument of the latest `respondWith()` call. */
  response?: Promise<unknown>;
  handleSubmit(event: SubmitEvent): void;
  handleNavigation(): void;
}

const DEFINITION_UPDATED = "Tool execution cancelled, since tool definition was updated";
const NO_SUBMIT_BUTTON =
  "No submit button was found, but for a form without `toolautosubmit`, there must be a submit button";
const NO_RESPONSE =
  "The site has a programming error: it called preventDefault() on the 'submit' event, without also calling respondWith() with the tool result";

const { requestSubmit } = HTMLFormElement.prototype;
const pendingCalls = new WeakMap<HTMLFormElement, PendingCall>();
const callsByEvent = new WeakMap<SubmitEvent, PendingCall>();

/** Returns the call that `event` completes: the first real submission of a form with a pending call. */
function findCall(event: SubmitEvent): PendingCall | undefined {
  const call = pendingCalls.get(event.target as HTMLFormElement);
  if (call && !call.submitEvent && event.isTrusted && event.eventPhase) {
    call.submitEvent = event;
    callsByEvent.set(event, call);
    call.handleSubmit(event);
  }
  return callsByEvent.get(event);
}

/** Defines `agentInvoked` and `respondWith()`, replacing the browser's own. */
export function installSubmitEventShims(): void {
  function throwInvalidState(message: string): never {
    throw new DOMException(`Failed to execute 'respondWith' on 'SubmitEvent': ${message}`, "InvalidStateError");
  }
  Object.defineProperty(SubmitEvent.prototype, "agentInvoked", {
    get() {
      return Boolean(findCall(this));
    },
    configurable: true,
  });
  defineProperties(SubmitEvent.prototype, {
    respondWith(this: SubmitEvent, response: unknown) {
      const call = findCall(this);
      if (!call) throwInvalidState("You can only call respondWith on an submit event that has agentInvoked == true.");
      if (!this.defaultPrevented) throwInvalidState("To call respondWith, you must first call preventDefault.");
      if (!this.eventPhase) throwInvalidState("To call respondWith, the event must be currently being dispatched.");
      call.response = Promise.resolve(response);
      // A rejection is reported after the dispatch, and must not count as unhandled until then.
      call.response.catch(() => {});
    },
  });
}

/** Completes the pending call of `form`, whose submission would have navigated outside the sandbox. */
export const handleBlockedSubmission = (form: HTMLFormElement) => pendingCalls.get(form)?.handleNavigation();

function serializeResponse(value: unknown): string {
  try {
    return Object(value) === value ? String(JSON.stringify(value)) : String(value);
  } catch {
    throw createFormError("respondWith promise resolved with an object that could not be serialized to JSON");
  }
}

function createValidationError(form: HTMLFormElement): DOMException {
  const messages = listControls(form)
    .filter(({ willValidate, validity }) => willValidate && !validity.valid)
    .map(({ name, validationMessage }) => `${name}: ${validationMessage}. `);
  return createFormError(`Form validation failed: ${messages.join("")}`);
}

interface FormCallOptions {
  signal: AbortSignal | undefined;
  dispatchToolEvent(type: "toolactivated" | "toolcancel"): void;
  onRejectedResponse(error: unknown): void;
}

/** Resolves to the serialized response, or to null if the submission navigates. */
export function callFormTool(form: HTMLFormElement, input: object, options: FormCallOptions): Promise<string | null> {
  options.signal?.throwIfAborted();
  const result = fillAndSubmit(form, input, options);
  // Chromium fires this after an automatic submission, and also for invalid input.
  options.dispatchToolEvent("toolactivated");
  return result;
}

async function fillAndSubmit(form: HTMLFormElement, input: object, options: FormCallOptions) {
  const { signal, dispatchToolEvent, onRejectedResponse } = options;
  if (Array.isArray(input)) throw createFormError("JSON input arguments must be an object");
  const findSubmitButton = () => listControls(form).find(({ type }) => type === "submit" || type === "image");
  const isAutoSubmit = form.hasAttribute("toolautosubmit");
  if (!isAutoSubmit && !findSubmitButton()) throw createFormError(NO_SUBMIT_BUTTON);
  const serializeDefinition = () =>
    form.isConnected && form.hasAttribute("tooldescription") && JSON.stringify(describeToolForm(form));
  const definition = serializeDefinition();
  fillForm(form, input);

  const { promise, resolve, reject } = Promise.withResolvers<string | null>();
  const call: PendingCall = {
    handleSubmit: (event) => isAutoSubmit || setTimeout(finishSubmission, 0, event),
    handleNavigation: () => resolve(null),
  };
  const controller = new AbortController();
  const listenerOptions = { capture: true, signal: controller.signal };
  let resetEvent: Event | undefined;
  let isRemovedByHandler = false;
  let isAwaitingResponse = false;

  function rejectIfReset() {
    if (resetEvent?.defaultPrevented === false) reject(createFormError("Tool execution cancelled by a form reset"));
  }

  function rejectIfUpdated() {
    if (!isRemovedByHandler && serializeDefinition() !== definition) reject(createFormError(DEFINITION_UPDATED));
  }

  function finishSubmission({ defaultPrevented }: SubmitEvent) {
    rejectIfReset();
    if (!defaultPrevented) return resolve(null);
    if (!call.response) return reject(createFormError(NO_RESPONSE));
    isRemovedByHandler = !form.isConnected;
    isAwaitingResponse = true;
    call.response
      .finally(rejectIfReset)
      .then(serializeResponse, (error) => {
        onRejectedResponse(error);
        throw createFormError("respondWith promise was rejected");
      })
      .then(resolve, reject);
  }

  const observer = observeForms(form.getRootNode(), () => {
    // Chromium notices a removal at once, and any other change in a later task.
    if (isAwaitingResponse && !form.isConnected) rejectIfUpdated();
    else setTimeout(rejectIfUpdated);
  });
  const root = form.getRootNode() === document ? window : form.getRootNode();
  root.addEventListener("submit", (event) => findCall(event as SubmitEvent), listenerOptions);
  root.addEventListener(
    "reset",
    (event) => {
      if (event.target !== form) return;
      resetEvent = event;
      setTimeout(rejectIfReset);
    },
    listenerOptions,
  );
  signal?.addEventListener(
    "abort",
    () => {
      reject(signal.reason);
      dispatchToolEvent("toolcancel");
    },
    listenerOptions,
  );

  pendingCalls.set(form, call);
  try {
    if (isAutoSubmit) {
      requestSubmit.call(form, findSubmitButton());
      if (call.submitEvent) finishSubmission(call.submitEvent);
      else reject(form.isConnected ? createValidationError(form) : createFormError(DEFINITION_UPDATED));
    } else {
      findSubmitButton()?.focus();
    }
    setTimeout(rejectIfUpdated);
    return await promise;
  } finally {
    controller.abort();
    observer.disconnect();
    if (pendingCalls.get(form) === call) pendingCalls.delete(form);
  }
}
