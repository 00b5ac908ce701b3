// Tells a browser that is too old for the page. It is no module, and its syntax is old, so that any browser runs it.

// Safari 16 and Chrome 108 are the first to have both.
if (!(window.CSS && CSS.supports("height", "1dvh") && CSS.supports("container-type", "size"))) {
  const message = document.createElement("p");
  message.textContent =
    "This browser is too old for the game’s page, which needs Safari 16, Chrome 108 or Firefox 110. " +
    "Update it, or use another device. An iPhone or iPad gets a newer Safari under Settings, General, Software Update.";
  message.style.padding = "2em";
  document.body.appendChild(message);
  document.getElementsByTagName("main")[0].style.display = "none";
}
