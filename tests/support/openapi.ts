export const BOOKINGS_OPENAPI = `# A small app with cookie sessions.
openapi: 3.0.3
info: { title: Bookings, version: 1.0 }
servers:
  - url: https://bookings.example/api
  - url: http://localhost:3000/api
security: [{ session: [] }]
paths:
  /bookings:
    get:
      operationId: listBookings
      summary: List the visitor's bookings
      parameters:
        - { name: from, in: query, schema: { type: string, format: date }, example: 2027-03-01 }
  /bookings/{id}:
    parameters:
      - { name: id, in: path, description: The booking's id, schema: { $ref: "#/components/schemas/Id" } }
      - { name: X-CSRF-Token, in: header, required: true }
    patch:
      operationId: changeBooking
      summary: Change a booking
      parameters:
        - { name: notify, in: query, schema: { type: boolean } }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Booking" }
    delete:
      operationId: cancelBooking
      summary: Cancel a booking
  /bookings/{id}/photo:
    put:
      operationId: addPhoto
      requestBody:
        content:
          image/png: {}
components:
  securitySchemes:
    session: { type: apiKey, in: cookie, name: sid }
  schemas:
    Id: { type: string, readOnly: true }
    Booking:
      type: object
      required: [created, guests]
      properties:
        created: { type: string, readOnly: true }
        guests: { type: integer, minimum: 0, exclusiveMinimum: true }
        note: { type: string, nullable: true }
`;

export function createOpenApiDocument(count) {
  const createOperation = (index) => ({
    operationId: `fill_${index}`,
    summary: "Put an item on a shelf. Use it when stock arrives. Returns the shelf.",
    requestBody: { content: { "application/json": { schema: { $ref: "#/components/schemas/Item" } } } },
  });
  const paths = Array.from({ length: count }, (_, index) => [
    `/shelves/${index}/{slot}`,
    { put: createOperation(index) },
  ]);
  const Item = { properties: { name: { type: "string" }, parts: { items: { $ref: "#/components/schemas/Item" } } } };
  const info = { title: "Shelves", version: "1.0.0" };
  return { openapi: "3.1.0", info, paths: Object.fromEntries(paths), components: { schemas: { Item } } };
}
