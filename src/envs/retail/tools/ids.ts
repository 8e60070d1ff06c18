/** How the airline's ids look in a text. A flight's number has the form of a reservation's id, and is left out. */
export const RESERVATION_ID = /\b(?!HAT\d{3})(?=\d*[A-Z])[A-Z\d]{6}\b/g;
export const TRAVELLER_ID = /\b(?!credit_card|gift_card)[a-z]+_[a-z]+_\d+\b/g;
