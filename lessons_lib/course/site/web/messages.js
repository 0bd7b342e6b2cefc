// Reads what `to_json` in host/page_explorer.py wrote.

export const fromJson = (text) =>
  JSON.parse(text, (_, value) => (value?.base64 === undefined ? value : bytes(value.base64)));

function bytes(base64) {
  const characters = atob(base64);
  const decoded = new Uint8Array(characters.length);
  for (let i = 0; i < decoded.length; i++) decoded[i] = characters.charCodeAt(i);
  return decoded;
}
