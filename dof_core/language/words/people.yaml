roles: >-
  ceo, cfo, coo, cto, cio, cmo, cro, cpo, cso, cco, cdo, clo, cao, ciso, chro, vp, svp, evp, avp, md, gm, chief, officer,
  president*, chair, chairman, chairwoman, chairperson, founder, co founder, founding, director, directors, head, heading,
  manager, managing, partner, principal, advisor, adviser, advisory, counsel, secretary, treasurer, controller, executive,
  board member, member, trustee, observer, governor, lead, leader, engineer, developer, designer, architect, scientist, analyst,
  associate, consultant, specialist, coordinator, administrator, assistant, owner, investor, professor, researcher, fellow,
  editor, producer, strategist, recruiter, accountant, attorney, solicitor, lawyer, representative, supervisor, technician,
  intern, evangelist, advocate, ambassador, marketer, writer, planner, operator, mentor, entrepreneur, dean, economist,
  agent, broker, nurse, physician, driver, clerk, buyer, mechanic, electrician, apprentice, trainee, programmer, tester,
  geschäftsführ*, vorstand*, vorsitzende*, *leiter, *leiterin, *gründer*, aufsichtsrat*, mitglied, président*, directeur,
  directrice, *fondateur, *fondatrice, responsable, gérant*, directora, *fundador*, gerente, consejer*, diretor*,
  direttore, amministratore, *oprichter, voorzitter, vd
departments: >-
  sales, marketing, engineering, operations, finance, product, design, legal, support, success, development, research,
  people, hr, talent, strategy, growth, communications, technology, accounting, business, devops, qa, software

# Highest first; anyone else is no executive.
seniority:
  chief_executive: ceo, chief executive, geschäftsführer*, vorstandsvorsitzende*, directeur général, directrice générale
  officer: >-
    chief, cfo, coo, cto, cio, cmo, cro, cpo, cso, cco, cdo, clo, cao, ciso, chro, president*, président*, chair, chairman,
    chairwoman, chairperson, general counsel, founder, co founder, managing partner, vorstand*
  executive: >-
    vp, svp, evp, head of, head, managing director, executive director, finance director, general manager, general partner,
    treasurer, company secretary, corporate secretary, directeur, directrice
not_executive: non executive, former, formerly, retired, emeritus, assistant to, executive assistant, advisor, adviser, independent
abbreviations:
  ceo: chief executive officer, chief executive
  cfo: chief financial officer
  coo: chief operating officer
  cto: chief technology officer
  cio: chief information officer
  cmo: chief marketing officer
  svp: senior vice president, senior vp
  evp: executive vice president, executive vp
  vp: vice president

honorifics: dr, mr, mrs, ms, miss, mx, prof, professor, sir, dame, lord, lady, hon, rev, gen, adm, col, capt, ing, dipl, meet, eng, engr, mag
degrees: >-
  phd, md, mba, cpa, cfa, jd, esq, msc, bsc, mph, pe, pmp, obe, cbe, mbe, kbe, frs, dds, dvm, rn, pharmd, cfp, cissp,
  aca, fca, acca, fcca, llm, llb, facs, facp, dphil, ms, ma, ba, bs, meng, beng, ceng, peng, edd, caia, mbbs, frcp, ret, kc, qc
particles: de, del, della, der, den, di, da, das, do, dos, du, la, le, van, von, ten, ter, bin, binti, ibn, al, el, y, zu, af, op, st

# No name holds one of these.
never: >-
  the, our, your, we, us, you, of, and, for, with, to, in, on, at, by, from, about, is, are, who, what, why, how, this, that,
  all, more, team, teams, leadership, management, board, committee, company, corporate, corporation, inc, llc, ltd, llp, gmbh,
  plc, sa, ag, bv, corp, group, holdings, ventures, capital, partners, university, institute, college, school, foundation, association,
  solutions, services, systems, technologies, labs, global, international, contact, read, view, learn, bio, biography, profile,
  linkedin, twitter, facebook, email, news, press, careers, mission, values, history, story, overview, policy, privacy,
  terms, office, offices, headquarters, street, avenue, road, suite, floor, united, america, americas, europe, asia, pacific, emea,
  customer, customers, products, platform, investors, advisors, advisers, founders, executives, officers, leaders, members, staff,
  governance, relations, resources, report, award, awards, join, get, started, demo, free, sign, login, home, menu, search,
  innovation, excellence, integrity, quality, experience, education, expertise, security, data, digital, cloud, financial,
  healthcare, energy, industry, industries, media, social, community, culture, diversity, sustainability, responsibility,
  senior, independent, vice, information, download, follow, connect, close, back, next, previous, show, details, work, world,
  years, first, human, affairs, insurance, network, center, centre, division, region, commercial, retail, learning, unser, unsere, notre
hints: name, *name, person*, member*, team*, leader*, exec*, bio, profile, staff, people, founder*, director*, board
also_names: dean, md, fellow, driver
sentence: is, was, has, have, are, were, he, she, his, her, we, our, you, your, joined, joins, serves, served, leads, brings, meet, view, read
# A line with one of these is never a title.
links: bio, biography, profile, linkedin, twitter, facebook, github, email, e mail, read, view, more, close, contact, connect, follow, download
name_hints: "*name"
biography: he, she, his, her, joined, serves, served, leads, brings, founded, co founded, holds, oversees, years, career, previously, prior, responsible
person_hints: team member*, member, person, staff, team item, team card, leader, employee
bodies: board, directors, advisors, advisers, trustees, committee, aufsichtsrat, vorstand, conseil
