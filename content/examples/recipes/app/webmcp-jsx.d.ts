import "react";

declare module "react" {
  interface FormHTMLAttributes<T> {
    toolname?: string;
    tooltitle?: string;
    tooldescription?: string;
    // Not a boolean: React drops an unknown attribute whose value is true.
    toolautosubmit?: "";
  }
  interface HTMLAttributes<T> {
    toolparamdescription?: string;
  }
}
