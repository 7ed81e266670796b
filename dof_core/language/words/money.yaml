# Rough rates are enough: sums are compared by their order of size. Each currency's code, sign and English names come
# from Babel. Of those that share a name, such as "pesos", the first listed is meant.
dollars_per_unit:
  1.0: USD
  1.3: GBP
  1.1: EUR, CHF
  0.7: CAD, AUD, SGD, NZD
  0.26: AED, SAR, QAR, PLN, ILS, MYR, RON, PEN
  0.18: BRL
  0.14: CNY, HKD, DKK
  0.1: SEK, NOK, MAD
  0.055: MXN, ZAR, CZK
  0.03: TWD, THB, TRY
  0.02: PHP, EGP, UAH
  0.012: INR, RUB
  0.007: JPY, ISK, KES, BDT
  0.003: HUF, PKR, LKR, KZT
  0.001: CLP, ARS
  0.0007: KRW, NGN
  0.00025: COP
  0.00006: IDR, VND
  3.0: KWD, BHD, OMR
# Signs and names that the press uses besides.
signs:
  USD: us$, u.s.$, us $, usd$
  EUR: euro
  CHF: sfr
  CAD: c$, cdn$
  AUD: au$
  SGD: s$, sg$
  AED: dh, dhs
  PLN: zł
  ILS: nis
  MYR: rm
  CNY: rmb
  SEK: kr, kr., skr
  NOK: nkr
  DKK: dkr
  ZAR: r
  CZK: kč
  THB: ฿
  TRY: ₺
  INR: rs, rs.
  RUB: ₽
  JPY: ￥, 円
  KES: ksh
  NGN: ₦, n
  IDR: rp
names:
  GBP: sterling, pounds sterling
  CNY: renminbi, 元
  SEK: crown, crowns
  BRL: reais
  TRY: lire
  RUB: rouble, roubles
  ILS: shekel, shekels
# These are also words or abbreviations: beside a small plain number they are no currency.
ambiguous: >-
  r, n, dh, nis, try, cop, php, pen, ron, mad, won, rand, real, reals, sol, soles, lei, leu, dong, crown, crowns,
  dollar, pound, sterling
ambiguous_before: euro
scales:
  1_000: k, thousand, tsd
  100_000: lakh, lakhs
  1_000_000: m, mn, mm, mln, mil, mio, million, millions, millionen, millones, milhões, milioni, miljoen, miljoner, millioner
  10_000_000: cr, crore, crores
  1_000_000_000: >-
    b, bn, bln, bil, billion, billions, mrd, md, milliard, milliards, milliarden, mld, miliardi, miljard, miljarder,
    milliarder, bilhão, bilhões, mil millones
  1_000_000_000_000: t, tn, trn, trln, trillion, trillions, lakh crore, lakh crores, lakh cr
