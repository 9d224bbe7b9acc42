// The games that a form can offer.
export const STRUCTURES = [
  ["no-limit", "No-limit"],
  ["pot-limit", "Pot-limit"],
  ["fixed-limit", "Fixed-limit"],
];
export const TABLE_SIZES = [2, 3, 4, 5, 6, 7, 8, 9, 10];
