format: 1
fingerprint: 3e342b3a2a55
prove: true
answers: {restart: no}
