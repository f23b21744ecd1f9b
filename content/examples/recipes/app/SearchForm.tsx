"use client";
import { type SubmitEvent, useState } from "react";

interface Props {
  findProducts(query: string): Promise<string[]>;
}

export default function SearchForm({ findProducts }: Props) {
  const [status, setStatus] = useState("");

  async function runSearch(query: string) {
    try {
      const products = await findProducts(query);
      setStatus(products.join(", ") || "No products match.");
      return { products };
    } catch (error) {
      setStatus("The search failed.");
      return { isError: true, error: String(error) };
    }
  }

  function handleSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const result = runSearch(String(new FormData(form).get("query")));
    if (!event.nativeEvent.agentInvoked) return;
    event.nativeEvent.respondWith(result); // The promise: do not await it first.
    form.query.value = ""; // Or the next call would reuse it.
  }

  return (
    <form onSubmit={handleSubmit} toolname="search_catalog" toolautosubmit=""
      tooldescription="Find products by keyword. Returns their names.">
      <label>
        Keywords
        <input name="query" required toolparamdescription="Words to look for" />
      </label>
      <button type="submit">Search</button>
      <p role="status">{status}</p>
    </form>
  );
}
