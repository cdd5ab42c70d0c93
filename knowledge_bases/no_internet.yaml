format: 1
title: A help desk's guide to "I have no internet"
description: >
  Mixes quick checks with repairs, for the least expected time until the caller is online. Exactly one
  cause is taken to be true. Every prior, weight and cost is illustrative: made up to be plausible, and
  not measured.
source: Written for oddsmith as an example.

# Costs are in minutes.
interview:
  first: [other_devices]
  mistake: 120    # of giving up, which means sending an engineer

evidence:
  # Checks
  other_devices: Can any other device in the home get online?
  light:
    ask: What does the router's internet light show?
    values: [green, red, dark]
    titles: {green: Steady green, red: Red or blinking, dark: No lights at all}
  outage_listed:
    ask: Does the status page list an outage in the caller's area?
    help: Look up the postcode at https://status.example.com/outages
    cost: 2
  bare_address:
    ask: Does a page open by its number, where it does not by its name?
    cost: 3

  # Repairs. The rules with `fixes` make them so.
  rejoin:
    ask: Forget the Wi-Fi network on the device, and join it again. Does it work now?
    cost: 2
  reseat:
    ask: Unplug each cable of the router, and push it firmly back in. Does it work now?
    cost: 3
  restart:
    ask: Restart the router. Does it work now?
    help: |
      1. Switch it off at the wall, and count to thirty.
      2. Switch it on, and wait until its lights stop changing.
    cost: 4
  automatic_dns:
    ask: Set the device's DNS servers to automatic. Does it work now?
    cost: 5
  factory_reset:
    ask: Reset the router to its factory settings, and set it up again. Does it work now?
    help: This erases the caller's Wi-Fi name and password.
    cost: 20
  replace:
    ask: Swap the router for a new one. Does it work now?
    cost: 60

hypotheses:
  cause:
    title: Why there is no internet
    cases: 50    # An update takes these guesses to be worth 50 calls.
    prior: {hung: 30%, wifi: 22%, outage: 16%, cable: 12%, dns: 8%, settings: 7%, broken: 5%}
    titles:
      hung: The router has hung
      wifi: The device has lost the Wi-Fi
      outage: The line or the provider is down
      cable: A cable is loose
      dns: The device cannot look up names
      settings: The router's settings are wrong
      broken: The router is broken
    advice:
      hung: |
        If this happens more than once a month, update the router's firmware:
        https://support.example.com/router/firmware
      wifi: If it happens again, move the router into the open, away from walls and metal.
      outage: |
        Nothing in the home will mend this.
        1. Report the line at https://status.example.com/report
        2. Give the caller the ticket's number.
        3. Ask them to leave the router switched on.
      cable: Replace any cable whose clip has broken off.
      dns: Ask whether a VPN or a filter was installed lately, since these change the DNS servers.
      settings: Ask the caller to note the new settings, and to change the router's password.
      broken: Have the old router sent back, with its power supply.

rules:
  - if: other_devices
    then: cause
    likelihood: {wifi: 95%, dns: 90%, hung: 5%, otherwise: 2%}
    why: A fault in one device leaves the others online.
  - if: light
    then: cause
    likelihood:
      green: {hung: 55%, wifi: 97%, outage: 6%, cable: 3%, dns: 97%, settings: 30%, broken: 10%}
      red: {hung: 43%, wifi: 2%, outage: 93%, cable: 62%, dns: 2%, settings: 69%, broken: 35%}
      dark: {hung: 2%, wifi: 1%, outage: 1%, cable: 35%, dns: 1%, settings: 1%, broken: 55%}
  - {if: outage_listed, then: cause, likelihood: {outage: 80%, otherwise: 0.5%}}
  - {if: bare_address, then: cause, likelihood: {dns: 95%, settings: 20%, otherwise: 1%}}

  # The chance that each repair works, under each cause that it can mend.
  - {if: rejoin, then: cause, fixes: {wifi: 90%, dns: 10%}}
  - {if: reseat, then: cause, fixes: {cable: 95%}}
  - {if: restart, then: cause, fixes: {hung: 95%, wifi: 40%}}
  - {if: automatic_dns, then: cause, fixes: {dns: 95%}}
  - {if: factory_reset, then: cause, fixes: {settings: 95%, hung: 95%}}
  - {if: replace, then: cause, fixes: {broken: 98%, settings: 95%, hung: 98%, cable: 50%}}

# These name causes and no figures, so that they still hold once the numbers are updated from a log.
examples:
  - {answers: {outage_listed: yes}, expect: {cause: outage}}
  - {answers: {restart: yes}, expect: {cause: hung}}
  - {answers: {other_devices: no, light: dark, reseat: no}, expect: {cause: broken}}
