// A fact as the server sends it.

export interface Version {
  text: string;
  speaker: string | null;
  at: number;
}

export interface Fact extends Version {
  id: number;
  category: string;
  /** What the resident said. It is empty for a user who may not read it. */
  words: string;
  private: boolean;
  /** If not, it was picked up in passing. */
  kept: boolean;
  strength: number;
  /** When a passing plan ends. */
  until: number | null;
  is_over: boolean;
  entities: { entity_id: string; name: string }[];
  /** The text that Undo brings back. */
  replaced: string | null;
  may: { edit: boolean; make_private: boolean; forget: boolean };
}

export interface Added {
  fact: { private: boolean };
  rules: { text: string }[];
  replaced: string[];
}
