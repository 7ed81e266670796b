// The tables that dashboard/data.py writes into the page. Each is parsed when it is first needed.

const MONDAY = document.querySelector("main").dataset.monday;

function memoised(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

const table = memoised((name) => {
  const [columns, ...rows] = JSON.parse(document.getElementById(`data-${name}`).textContent);
  return rows.map((values) => {
    const row = {};
    for (let n = 0; n < columns.length; n++) row[columns[n]] = values[n];
    return row;
  });
});

const byId = memoised((name) => new Map(table(name).map((row) => [row.id, row])));

const byAccount = memoised((name) => {
  const groups = new Map();
  for (const row of table(name)) {
    if (!groups.has(row.account)) groups.set(row.account, []);
    groups.get(row.account).push(row);
  }
  return groups;
});

const rowsOfAccount = (name, id) => byAccount(name).get(id) ?? [];

/** One of this week's events or page changes. */
function eventById(id) {
  for (const name of ["signals", "waiting", "rejected", "changes"]) {
    if (byId(name).has(id)) return byId(name).get(id);
  }
}

/** The other names by which a search finds an account. */
function otherNames(id) {
  const account = byId("accounts").get(id);
  return account ? [account.ticker, account.aliases] : [];
}

/** Says so where a table holds fewer rows than the week has. */
function noteLeftOut(section, name, noun, file) {
  const line = section.querySelector(".left-out");
  const missing = line.dataset.total - table(name).length;
  if (missing) line.textContent = `To keep this file small, it leaves out ${counted(missing, noun)}: see ${file}.`;
}

const newestFirst = (rows) => [...rows].sort((a, b) => b.day.localeCompare(a.day));
