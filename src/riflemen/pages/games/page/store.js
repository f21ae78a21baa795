// What the browser keeps of one game: its zoom, and any edits.
// Pages opened from files may all share one store, so a key names the page and the bot too.

export function storeOf(gameId) {
  const key = (name) => JSON.stringify(['riflemen', location.pathname, document.title, gameId, name]);
  return {
    read(name) {
      try {
        return JSON.parse(localStorage.getItem(key(name)));
      } catch {
        return null;
      }
    },
    /** Null forgets it. Gives false if the browser's store is full or forbidden. */
    write(name, value) {
      try {
        if (value === null) localStorage.removeItem(key(name));
        else localStorage.setItem(key(name), JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}
