import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Returns a component whose code loads after the paint in which it is first mounted. */
export function createLazyComponent<Props extends object>(loadComponent: () => Promise<ComponentType<Props>>) {
  let LoadedComponent: ComponentType<Props> | undefined;
  return function LazyComponent(props: Props) {
    const [state, setState] = useState<"loading" | "loaded" | "failed">("loading");
    useEffect(() => {
      loadComponent().then(
        (component) => {
          LoadedComponent = component;
          setState("loaded");
        },
        () => setState("failed"),
      );
    }, []);
    if (LoadedComponent) return <LoadedComponent {...props} />;
    return state === "failed" ? (
      <p class="warning">This section failed to load. Reload the page to retry: your draft is saved.</p>
    ) : null;
  };
}
