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
