// What a browser tab keeps across views and reloads.

export function keep(name, value) {
  try {
    sessionStorage.setItem(`kletka-${name}`, JSON.stringify(value));
  } catch {
    // A browser may deny storage.
  }
}

export function kept(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`kletka-${name}`));
  } catch {
    return null;
  }
}
