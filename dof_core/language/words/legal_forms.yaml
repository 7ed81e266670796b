short: >-
  inc, incorporated, corp, corporation, co, company, cos, companies, ltd, limited, plc, llc, llp, lp, ag, se, sa, spa, nv, bv, ab,
  asa, oy, oyj, aps, gmbh, kgaa, kk, pte, pty, bhd, berhad, tbk, sas, sarl, srl, ltda, pjsc, nyrt, aktiengesellschaft
long: >-
  p.l.c, s.p.a, s.a, s.e, s.l, a.g, a.s, n.v, b.v, l.p, l.l.c, l.l.p, k.k, a/s, s.r.l, s.r.o, s.a.s, s.a.r.l, s.a.b, s.a.b de c.v,
  s.a.b. de c.v, s.a. de c.v, sp. z o.o, sdn bhd, sdn. bhd, co. kg, co kg, public limited company, société anonyme, societe anonyme,
  société européenne, societe europeenne, société en commandite par actions, pvt ltd, pvt. ltd, pvt limited, pvt. limited,
  private ltd, private limited
also_words: co, company, companies, limited, se, sa, ab, spa
