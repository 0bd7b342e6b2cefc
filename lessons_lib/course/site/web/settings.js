// What pages.py tells a lesson's page.
export const settings = JSON.parse(document.getElementById("settings").textContent);
