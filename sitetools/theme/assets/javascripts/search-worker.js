// Material's search worker, named in the query string, made blind to accents:
// "probabilita" finds "probabilità".
const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");

addEventListener("message", ({ data: message }) => {
  if (typeof message.data === "string") message.data = withoutAccents(message.data);
});

importScripts(`./workers/${location.search.split("/").pop()}`);

lunr.trimmer = (token) => token.update(withoutAccents);
lunr.Pipeline.registerFunction(lunr.trimmer, "withoutAccents");
