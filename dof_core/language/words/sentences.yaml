# A stop after one of these ends no sentence.
abbreviations: >-
  Inc, INC, Corp, CORP, Ltd, LTD, Co, Cos, Bros, Pty, Pvt, Mr, Ms, Mrs, Dr, Prof, Gov, Sen, Rep, Gen, St, Mt, Ft, No, Nr, Rs,
  vs, Jr, Sr, Jan, Feb, Mar, Apr, Aug, Sep, Sept, Oct, Nov, Dec, Calif, Mass, Fla, Mio, Mrd, bzw, ca
