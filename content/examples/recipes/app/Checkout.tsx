"use client";
import { z } from "zod";
import { useConfirmation } from "./use-confirmation";
import { useTool } from "./use-tool-react";

const orderSchema = z.object({
  sku: z.string().regex(/^[A-Z0-9-]{1,20}$/).describe("SKU from a search"),
  quantity: z.int().min(1).describe("How many"),
});

interface Props {
  // The agent reads what this throws. After a network error or a 5xx, say that
  // the order may exist, or the agent may place it again.
  placeOrder(order: z.infer<typeof orderSchema>): Promise<unknown>;
}

export default function Checkout({ placeOrder }: Props) {
  const { confirmWithUser, dialog } = useConfirmation();
  useTool({
    name: "place_order",
    description: "Buy a product, once the user confirms. Returns the order.",
    inputSchema: orderSchema,
    annotations: { consequentialHint: true },
    async execute(order, { signal }) {
      const question = `Buy ${order.quantity} of ${order.sku}?`;
      if (await confirmWithUser(question, signal)) return placeOrder(order);
      throw new Error("The user did not confirm. Nothing was ordered.");
    },
  });
  return dialog;
}
