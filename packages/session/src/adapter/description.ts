import type { JsonObject } from '@activecli/events';

/** A model that a CLI offers. */
export interface OfferedModel {
  /** The value that `setModel` takes for this model. */
  readonly id: string;
  /** The model's name, for a person to read. */
  readonly name: string;
  /** What the CLI says about the model. */
  readonly description: string;
  /** Whether a conversation that chooses no model gets this one. */
  readonly isDefault: boolean;
}

/** What an installation of a CLI offers in a directory. */
export interface Description {
  /** The CLI's release, such as `2.1.0`; `null` if it does not say. */
  readonly version: string | null;
  /** Whether the CLI has credentials, or needs none; `null` if that can't be told. They are not tried on a model. */
  readonly isSignedIn: boolean | null;
  /** The slash commands that a prompt can use. */
  readonly commands: readonly {
    /** The command's name, without the slash. */
    readonly name: string;
    /** What the command does. */
    readonly description: string;
  }[];
  /** The models that the CLI offers. */
  readonly models: readonly OfferedModel[];
  /** The settings in force, in the CLI's own words. A host gets `[hidden]` for each value that may be a secret. */
  readonly settings: JsonObject;
  /** The CLI's own description, untouched. */
  readonly raw: JsonObject;
}

type Optional<Fields, Name extends keyof Fields> = Omit<Fields, Name> & Partial<Pick<Fields, Name>>;

/** A {@link Description} as a connection gives it, which may leave out what its CLI does not tell. */
export interface ConnectionDescription extends Optional<Omit<Description, 'models'>, 'version' | 'isSignedIn'> {
  /** The models that the CLI offers. */
  readonly models: readonly Optional<OfferedModel, 'isDefault'>[];
}
