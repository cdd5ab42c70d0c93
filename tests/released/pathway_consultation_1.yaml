format: 1
fingerprint: 3e342b3a2a55
prior: {rare: 20% (10 to 40%)}
mistake: 50
budget: 3
stop_at: 90%
answers: {age: 70, confused: yes, door: open}
meta: {seen_in: room 4}
