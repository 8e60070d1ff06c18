/** The options of the sites' menus. Tasks may ask only for these. */

export const SEATS = ['Any', 'Window', 'Aisle'];
export const BAGS = ['0', '1', '2'];
export const MEALS = ['Standard', 'Vegetarian', 'Vegan', 'Gluten-free'];
export const BOARDS = ['Garden', 'Kitchen', 'Workshop'];
export const ORDER_STATUSES = ['Unpaid', 'Paid', 'Shipped', 'Delivered', 'Refunded'];
export const REFUND_REASONS = ['Damaged', 'Wrong item', 'Arrived late'];
export const TIERS = ['Basic', 'Silver', 'Gold'];

/** What the office calls its sites, and how many rows its long tables have on a page. */
export const OFFICE_SITES = { mail: 'Pigeon', forum: 'Commons', travel: 'Skylark', admin: 'Stockroom' };
export const OFFICE_ROWS = 30;
/** How many threads are on the front page of its forum. */
export const OFFICE_THREADS = 3;

export const bookingReference = (earlier: number): string => `BK${301 + earlier}`;
