const openRequest = indexedDB.open("shop");
openRequest.onupgradeneeded = () => openRequest.result.createObjectStore("items", { autoIncrement: true });
openRequest.onsuccess = () =>
  document.modelContext.registerTool({
    name: "add_item",
    description: "Stores an item.",
    execute: () =>
      new Promise((resolve) => {
        openRequest.result.transaction("items", "readwrite").objectStore("items").add({}).onsuccess = ({ target }) =>
          resolve({ id: target.result });
      }),
  });
