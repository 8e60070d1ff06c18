export const NOT_LOADED =
  'This part of Benchtop did not load. Check the connection, and reload the page. With no network, import a kit under "Offline and backup", at the foot of the page.';
