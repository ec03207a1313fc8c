import { button, h } from "../common/dom.js";

/**
 * The table's link, to scan, copy or share. It holds no token.
 * @param {string} base
 * @param {string} link
 */
export function invitation(base, link) {
  const src = `${base}/qr.svg?link=${encodeURIComponent(link)}`;
  const picture = h("img", { src, alt: "QR code of the invitation link", width: 168, height: 168 });
  return h("div", { class: "invitation" }, picture, copyable(link, "Invitation link"));
}

/**
 * @param {string} link
 * @param {string} label
 */
export function copyable(link, label) {
  const address = h("input", { readonly: true, value: link, "aria-label": label });
  address.addEventListener("focus", () => address.select());
  const said = h("small", { role: "status" });
  const copy = async () => {
    address.focus();
    // Plain HTTP has no clipboard object, but the old command still works there.
    const copied = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    said.textContent = copied ? "Copied." : "The link is selected: copy it from there.";
  };
  const local = /^(localhost|127\.|\[::1])/.test(new URL(link).host);
  return h(
    "div",
    {},
    address,
    h(
      "div",
      { class: "buttons" },
      button("Copy link", copy),
      "share" in navigator && button("Share", () => navigator.share({ url: link }).catch(() => {})),
    ),
    said,
    local &&
      h(
        "small",
        {},
        "This link opens on this computer only. For phones, start the server with ",
        h("code", {}, "--host 0.0.0.0"),
        ".",
      ),
  );
}
