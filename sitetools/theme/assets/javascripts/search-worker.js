// Material's search worker, named in the query string, made more forgiving: "probabilita" finds
// "probabilità", "regularization" finds "regularisation", and "di" is not taken for a prefix.
const plain = (text) =>
  text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/iz(?=ation|e|ing)/g, "is");
let ignored = [];

addEventListener("message", ({ data: message }) => {
  if (typeof message.data === "string") {
    const words = plain(message.data).split(/[\s'’]+/);
    message.data = words.filter((word) => !ignored.includes(word)).join(" ") || message.data;
  } else {
    ignored = message.data.config.ignored;
  }
});

importScripts(`./workers/${location.search.split("/").pop()}`);

lunr.trimmer = (token) => token.update(plain);
lunr.Pipeline.registerFunction(lunr.trimmer, "plain");
