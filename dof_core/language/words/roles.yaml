# Any job title has one of these.
jobs: >-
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
ranks:
  chief_executive: ceo, chief executive, geschäftsführer*, vorstandsvorsitzende*, directeur général, directrice générale
  officer: >-
    chief, cfo, coo, cto, cio, cmo, cro, cpo, cso, cco, cdo, clo, cao, ciso, chro, president*, président*, chair, chairman,
    chairwoman, chairperson, general counsel, founder, co founder, managing partner, vorstand*
  executive: >-
    vp, svp, evp, head of, head, managing director, executive director, finance director, general manager, general partner,
    treasurer, company secretary, corporate secretary, directeur, directrice
not_executive: non executive, former, formerly, retired, emeritus, assistant to, executive assistant, advisor, adviser, independent
posts:
  ceo: ceo, chief executive
  cfo: cfo, chief financial, finance chief, finance director, finance head
  coo: coo, chief operating, operations chief
  cto: cto, chief technology, technology chief
  cio: cio, chief information officer, chief investment officer
  ciso: ciso, chief information security
  cmo: cmo, chief marketing, chief medical, marketing chief
  chro: chro, chief people, chief human
  cro: cro, chief revenue, chief risk
  counsel: general counsel, chief legal
  chair: chair, chairman, chairwoman, chairperson
title_words: >-
  evp, svp, vp, md, chief, officer, president, vice, director, directors, executive, exec, head, senior, general, counsel,
  manager, managing, independent, interim, board, member
# Ways to write one title, other than by its initials.
spellings:
  chief executive officer: chief executive officer, chief executive, chief exec
  senior vice president: svp, senior vp, sr vp
  executive vice president: evp, executive vp
  vice president: vp
  senior: sr, snr
  chair: chairman, chairwoman, chairperson
  cofounder: co founder
  human resources: hr
