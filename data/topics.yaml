# Companies, investors and themes to follow beside the accounts. Remove the # signs to start.
# Tiers: 1 is daily on all sources, 2 weekly (the default), 3 monthly on GDELT alone.
# `dof doctor` checks this file and estimates the month's bill.
#
# groups:
#   Data centres:
#     tier: 1
#     companies:
#       - Equinix
#       - name: Digital Realty
#         ticker: DLR
#         website: digitalrealty.com
#     themes:
#       - name: Liquid cooling
#         queries: [liquid cooling, immersion cooling, direct-to-chip cooling]
#   Buyout funds:
#     investors:
#       - Thoma Bravo
#       - name: KKR
#         aliases: [Kohlberg Kravis Roberts]
#       - name: Permira
#         tier: 3
