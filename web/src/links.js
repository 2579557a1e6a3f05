// The page's address: following a link, making one, and finding the same battle after a reload.

import { send } from "./events.js";

const BATTLE = "adelante battle";

export function listenToLinks() {
  addEventListener("hashchange", followLink);
  if (followLink()) return;
  const tag = tabStorage()?.getItem(BATTLE);
  if (tag) send({ kind: "reloaded", tag: Number(tag) });
}

/** Says whether there was one. */
function followLink() {
  const fragment = location.hash.slice(1);
  if (!fragment) return false;
  // Left there, it would begin the battle afresh at each reload.
  showFragment();
  // It is decoded as a query's value is, which never fails.
  send({ kind: "link", fragment: new URLSearchParams(`link=${fragment.replaceAll("&", "%26")}`).get("link") ?? "" });
  return true;
}

export function siteAddress() {
  return location.origin + location.pathname;
}

/** @param {string} [fragment] */
export function showFragment(fragment) {
  history.replaceState(null, "", location.pathname + location.search + (fragment ? `#${fragment}` : ""));
}

/** @param {string} fragment */
export function copyLink(fragment) {
  navigator.clipboard.writeText(`${siteAddress()}#${fragment}`);
}

/** @param {number} [tag] */
export function noteBattle(tag) {
  if (tag === undefined) return forgetBattle();
  try {
    tabStorage()?.setItem(BATTLE, String(tag));
  } catch {
    // With storage full, a reload leads to the picker.
  }
}

export function forgetBattle() {
  tabStorage()?.removeItem(BATTLE);
}

/** Even naming it fails if the browser refuses storage. */
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}
