// Keeps the rows that hold every word typed.
for (const box of document.querySelectorAll("input[type=search]")) {
  const rows = [...box.closest(".table").querySelector("tbody").rows];
  const texts = rows.map((row) => row.textContent.toLowerCase());
  const filter = () => {
    const words = box.value.toLowerCase().split(/\s+/);
    rows.forEach((row, i) => (row.hidden = !words.every((word) => texts[i].includes(word))));
    box.nextElementSibling.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
  };
  box.addEventListener("input", filter);
  filter();
}
