// A page that holds its own games, as gzipped JSON.
import { byId } from 'dom.js';
import { followPicker, picker, showGame, showListing, showStanding } from 'games.js';

const bytes = Uint8Array.from(atob(byId('saved').textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
const { listing, games } = await new Response(unpacked).json();

showListing(listing);
followPicker(() => {
  showGame(games[picker.selectedIndex]);
  showStanding();
});
