# What gazetteer.yaml lacks.
spellings:
  2: feber, fév, fevrier, fevr, फरवरी
  3: maerz, mrz, marco, maa, már
  4: ابريل, إبريل
  5: मई
  8: aoû, aout, aou, اغسطس
  9: setiembre, sze, сен, सितम्बर
  10: अक्तूबर, اكتوبر
  11: noi, ноя, नवम्बर
  12: decembre, दिसम्बर
