const item = (asin, name, pricing, more = {}) => ({
  asin,
  name,
  query: 'Table Lamps ',
  category: 'garden',
  product_category: 'Home › Lighting › Lamps',
  pricing,
  full_description: 'A lamp for a side table.',
  small_description: ['Linen shade', 'Brass base'],
  images: ['https://example.invalid/lamp.jpg'],
  customization_options: '',
  ...more,
});

/** A small catalogue in the formats of WebShop's three files. */
export const WEBSHOP = {
  items_shuffle: [
    item('B000000001', 'Quenby Reading Lamp', '$24.50', {
      customization_options: { Color: [{ value: 'Navy Blue' }, { value: ' Black/White' }], Size: null },
    }),
    item('B000000002', 'Orrisford Floor Lamp', '$14.99 - $21.99', { small_description: 'Tall' }),
    item('B000000001', 'A repeat', ''),
    item('nan', 'No code', ''),
  ],
  items_ins_v2: {
    B000000001: {
      attributes: ['brass base'],
      instruction: 'Find me lamps',
      instruction_attributes: ['brass base'],
    },
    B000000002: { attributes: [] },
  },
  items_human_ins: {
    B000000001: [
      {
        instruction: 'a navy lamp.',
        instruction_attributes: ['linen shade'],
        instruction_options: ['navy blue'],
      },
    ],
  },
};

/** The three files as `[name, text]`. `change` may damage one. */
export const webshopFiles = (change = String) =>
  Object.entries(WEBSHOP).map(([name, json]) => [
    `${name}.json`,
    change(JSON.stringify(json, null, 1), name),
  ]);
