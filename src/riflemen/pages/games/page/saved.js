// A page that holds its own games, as gzipped JSON.
import { followPicker, picker, showGame, showListing, showStanding } from 'games.js';
import { $ } from 'report.js';

const bytes = Uint8Array.from(atob($('#saved').textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
const { listing, games } = await new Response(unpacked).json();

showListing(listing);
followPicker(() => {
  showGame(games[picker.selectedIndex]);
  showStanding();
});
