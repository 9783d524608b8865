set_up:
  name: Set up an integration
  description: Clicks through its set-up unless it has an entry, and answers with why it is not loaded, if so.
  fields:
    domain:
      required: true
      selector:
        text:
use_agent:
  name: Use a conversation agent
  description: Puts an agent in the place of the built-in one in the default Assist pipeline.
  fields:
    agent_id:
      required: true
      selector:
        text:
save:
  name: Save
  description: Writes all delayed saves to disk now.
notifications:
  name: Notifications
  description: Answers with the text of each notification that is showing.
add_resident:
  name: Add resident
  description: Adds a user who is no admin, with a person, and answers with their access token.
skip:
  name: Skip
  description: Puts the rig's own clock forward by so many seconds.
