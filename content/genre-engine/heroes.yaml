# Four ways to begin. A hero has a home, genres and a question, and nothing else until she earns it.
- name: Nora Vance
  home: Two rooms over a shuttered cinema
  genres: [Noir, Horror]
  question: Who has been running the projector at night?
- name: Imani Okoro
  home: A night nurse’s bunk on the orbital ferry
  genres: [Science fiction, Drama]
  question: Why is her dead brother on the passenger list?
- name: Dot Kowalski
  home: A houseboat that she won at cards
  genres: [Crime, Action, Noir]
  question: Why was the loser so glad to lose it?
- name: Wren Adeyemi
  home: The last lived-in house in a valley about to be flooded
  genres: [Horror, Science fiction, Crime, Drama]
  question: Who keeps paying her to stay?
